import { mount } from "svelte";
import "../../playground/theme.css";

// Imported statically, the editor would share a chunk with this file, and the playground would run both.
const { default: Tutorial } = await import("./Tutorial.svelte");
mount(Tutorial, { target: document.body });
