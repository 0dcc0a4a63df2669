import react from "@vitejs/plugin-react";
import { compression } from "vite-plugin-compression2";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // The server sends these as they are. Its own compression is made for speed, and leaves a quarter more.
  plugins: [react(), compression({ algorithms: ["gzip"], include: /\.(js|css)$/ })],
  resolve: { tsconfigPaths: true },
  build: {
    emptyOutDir: true,
    // The content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    // Before compression. The browser tests hold the first load to 300 kB gzipped.
    chunkSizeWarningLimit: 900,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      // A dependency carries a directive for the React compiler, which we do not use.
      checks: { moduleLevelDirective: false },
      // The first script lists every other file, so their names are kept short.
      output: { chunkFileNames: "assets/[hash].js", assetFileNames: "assets/[hash][extname]" },
    },
  },
  server: { host: "127.0.0.1", proxy: { "/api": { target: "http://127.0.0.1:8080" } } },
  test: { environment: "happy-dom", restoreMocks: true, unstubGlobals: true },
});
