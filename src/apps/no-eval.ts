// Import it first. As the SDK builds its schemas, Zod would try `new Function`, which a host reports as a violation.
import { config } from "zod";

config({ jitless: true });
