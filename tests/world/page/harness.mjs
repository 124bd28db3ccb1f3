import assert from "node:assert/strict";
import { newContext } from "../../studio/page/harness.mjs";
import { hostTest } from "../js/host.mjs";

/**
 * A `hostTest` with browsers, which fails on any error in their consoles but those that `expected` matches. `body` gets
 * the host, and `open(url, contextOptions)`, which gives a page in a browser profile of its own.
 */
export function pageTest(name, files, body, { expected, ...options } = {}) {
  const withBrowsers = async (host) => {
    const faults = [];
    const contexts = [];
    const open = async (url, contextOptions) => {
      const context = await newContext(faults, contextOptions);
      contexts.push(context);
      const page = await context.newPage();
      await page.goto(url);
      return page;
    };
    try {
      await body(host, open);
      assert.deepEqual(
        faults.filter((fault) => !expected?.test(fault)),
        [],
      );
    } finally {
      await Promise.all(contexts.map((context) => context.close()));
    }
  };
  hostTest(name, files, withBrowsers, options);
}
