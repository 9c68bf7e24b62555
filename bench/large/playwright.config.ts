import { defineConfig } from "@playwright/test";
import render from "../render/playwright.config";

export default defineConfig({ ...render, timeout: 300_000, expect: { timeout: 60_000 }, use: {} });
