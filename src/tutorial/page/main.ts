import { mount } from "svelte";
import "../../playground/theme.css";
import Tutorial from "./Tutorial.svelte";

mount(Tutorial, { target: document.body });
