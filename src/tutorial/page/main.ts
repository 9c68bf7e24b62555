import { mount } from "svelte";
import "../../playground/theme.css";

// Imported statically, the lessons would share a chunk with the editor, which the playground loads too.
const { default: Tutorial } = await import("./Tutorial.svelte");
mount(Tutorial, { target: document.body });
