import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { staticSite } from "./staticSite";

const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export default defineConfig({
  root: inProject("apps/studio"),
  base: "./",
  cacheDir: inProject("build/vite"),
  plugins: [react(), staticSite(inProject("examples"))],
  resolve: {
    alias: {
      "troupe-core": inProject("build/wasm"),
      "troupe-js": inProject("bindings/js/src"),
      "troupe/world": inProject("bindings/js/src/world/index.ts"),
    },
  },
  worker: { format: "es" },
  build: {
    outDir: inProject("build/studio"),
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
  },
  logLevel: "warn",
});
