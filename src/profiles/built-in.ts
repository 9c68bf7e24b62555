import chatgpt from "./hosts/chatgpt.json";
import claude from "./hosts/claude.json";
import copilot from "./hosts/copilot.json";
import cursor from "./hosts/cursor.json";
import goose from "./hosts/goose.json";
import phone from "./hosts/phone.json";
import vscode from "./hosts/vscode.json";
import { SPEC_PROFILE, type Profile } from "./profile";

/** The cast is safe because a test validates each file against the schema. */
export const PROFILES = [SPEC_PROFILE, claude, chatgpt, vscode, goose, cursor, copilot, phone] as Profile[];
