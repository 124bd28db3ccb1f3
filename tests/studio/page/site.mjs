import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const types = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * A plain web server that has `folder` under a path of its own, as a host of static pages would. `intercept` sees
 * each request first, and returns true if it answers.
 */
export async function serveSite(folder, intercept = () => false) {
  const server = createServer((request, response) => {
    if (intercept(request, response)) return;
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(
      /^\/troupe\//,
      "",
    );
    const file = join(folder, name || "index.html");
    if (!existsSync(file) || !statSync(file).isFile()) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": types[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${server.address().port}/troupe/`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
