/**
 * Runs one job per key at a time. Requests that arrive meanwhile become a single further run,
 * so a burst of events neither piles up requests nor loses the last change.
 */
export function createCoalescer(): (key: string, job: () => Promise<unknown>) => Promise<void> {
  const askedAgain = new Map<string, boolean>();
  return async (key, job) => {
    if (askedAgain.has(key)) {
      askedAgain.set(key, true);
      return;
    }
    try {
      do {
        askedAgain.set(key, false);
        await job();
      } while (askedAgain.get(key));
    } finally {
      askedAgain.delete(key);
    }
  };
}
