import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { jszip: fileURLToPath(new URL('builders/pptx/part-collector.ts', import.meta.url)) } },
  test: {
    server: { deps: { inline: ['pptxgenjs'] } },
    include: ['tests/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
