/** Reads that cost the brokers are cached apart, where neither stream events nor polling refresh them. */
export const EVERY_BROKER_READ_KEY = ["brokerReads"];

const REFRESH_MS = 30_000;

export const brokerReadKey = (clusterId: string, subject: string) => [
  ...EVERY_BROKER_READ_KEY,
  clusterId,
  subject,
];

export const BROKER_READ = {
  staleTime: REFRESH_MS,
  refetchInterval: REFRESH_MS,
  meta: { waitsForBrokers: true },
};
