// Tells a misspelt name from another name.

/** Whether two names differ only in capitals, and in one letter or one swap of two. */
export function isSlipApart(first: string, second: string): boolean {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const goOnAlike = (inA: number, inB: number): boolean => a.slice(at + inA) === b.slice(at + inB);
  const isSwap = a[at] === b[at + 1] && a[at + 1] === b[at] && goOnAlike(2, 2);
  return goOnAlike(0, 1) || goOnAlike(1, 0) || goOnAlike(1, 1) || isSwap;
}
