// Opens the built site in Chromium.

import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";

export const WORK_DIRECTORY = path.join(import.meta.dirname, "../target/site");
const { chromium } = createRequire(path.join(WORK_DIRECTORY, "package.json"))("playwright-core");

/** Starts the browser at the path in the environment variable `CHROMIUM`, or else Debian's. */
export const launchBrowser = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--disable-gpu"] });

/** The URL of `page`, such as `proofs/errata.html`, in the built site. */
export const getPageUrl = (page) => new URL(page, pathToFileURL(path.join(WORK_DIRECTORY, "book/"))).href;
