declare module 'jstat' {
  const jStat: {
    stdev(values: number[], ofSample: boolean): number;
    studentt: { inv(p: number, degrees: number): number; cdf(t: number, degrees: number): number };
    beta: { inv(p: number, alpha: number, beta: number): number };
  };
  export default jStat;
}
