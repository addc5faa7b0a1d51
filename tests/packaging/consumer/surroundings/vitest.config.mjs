export default {
  test: { environment: 'jsdom', globals: true, include: ['in-vitest.mjs'], testTimeout: 60_000 },
};
