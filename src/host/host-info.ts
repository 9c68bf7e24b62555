import { version } from "../../package.json";

export const HOST_INFO = { name: "viewlab", version };
