import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const inProject = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const root = inProject("apps/world");
const pages = readdirSync(root).filter((name) => name.endsWith(".html"));

export default defineConfig({
  root,
  base: "./",
  cacheDir: inProject("build/vite"),
  plugins: [react()],
  resolve: {
    alias: {
      "./capture.worklet.ts?worker&url": inProject("apps/world/src/stage/sound/keptWorklet.ts"),
      studio: inProject("apps/studio/src"),
      "troupe-core": inProject("build/wasm"),
      "troupe-js": inProject("bindings/js/src"),
      "troupe/world": inProject("bindings/js/src/world/index.ts"),
    },
  },
  build: {
    outDir: inProject("build/world"),
    assetsDir: "static", // The route /assets is the world's own.
    emptyOutDir: true,
    target: "es2022",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1500,
    rollupOptions: { input: pages.map((name) => `${root}/${name}`) },
  },
  logLevel: "warn",
});
