// Import this module first. Otherwise Zod tries `new Function` while the SDK builds its schemas, which a host reports
// as a policy violation.
import { config } from "zod";

config({ jitless: true });
