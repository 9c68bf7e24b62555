// The probe of the playground and the tutorial.
import { startProbe } from "./probe";

startProbe();
