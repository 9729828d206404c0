import { defineConfig } from "vitest/config";

export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === "screenshots" ? "screenshots.ts" : "**/*.test.ts"],
    globalSetup: "harness/binaries.ts",
    // Each test runs a whole desktop or host of its own; side by side they starve a small machine.
    fileParallelism: false,
    testTimeout: 240_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
}));
