/** The shortest wait after which `holds`, which then stays true. Infinity when there is none below 2^53. */
export function shortestWait(holds: (wait: number) => boolean): number {
  if (holds(0)) return 0;
  let [tooShort, enough] = [0, 1];
  while (!holds(enough)) {
    if (enough >= 2 ** 53) return Infinity;
    [tooShort, enough] = [enough, 2 * enough];
  }
  while (enough - tooShort > 1) {
    const middle = tooShort + Math.floor((enough - tooShort) / 2);
    if (holds(middle)) enough = middle;
    else tooShort = middle;
  }
  return enough;
}
