/** Each unbroken run of true flags, as its first index and the one after its last. */
export function runsOf(flags: boolean[]): [first: number, end: number][] {
  const runs: [number, number][] = [];
  flags.forEach((flag, index) => {
    if (!flag) return;
    const last = runs.at(-1);
    if (last?.[1] === index) last[1]++;
    else runs.push([index, index + 1]);
  });
  return runs;
}
