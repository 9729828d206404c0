import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Each file runs a whole desktop or host of its own; side by side they starve a small machine.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
  },
});
