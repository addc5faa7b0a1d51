declare module '#workers' {
  export const platform: import('../worker-link.ts').Platform;
}
