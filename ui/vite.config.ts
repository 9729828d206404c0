import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The content security policy refuses fonts from data URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: ["index.html", "popup.html"] },
  },
});
