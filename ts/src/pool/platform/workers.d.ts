declare module '#workers' {
  export const platform: import('./platform.ts').Platform;
}
