import type { Story } from "./stories";

/** Stories of one kind and severity, or a story alone. */
export interface Fold {
  key: string;
  stories: [Story, ...Story[]];
}

const LEAST_FOLDED = 4;

/** A fold stands where its first story did. A story with parts is never folded, since it says more than its kind. */
export function foldStories(stories: Story[], least = LEAST_FOLDED): Fold[] {
  const keyOf = ({ finding, parts }: Story): string =>
    parts.length > 0 ? finding.id : `${finding.kind}-${finding.severity}`;
  const alike = new Map<string, Fold>();
  for (const story of stories) {
    const key = keyOf(story);
    const fold = alike.get(key);
    if (fold) fold.stories.push(story);
    else alike.set(key, { key, stories: [story] });
  }
  return stories.flatMap((story): Fold[] => {
    const fold = alike.get(keyOf(story));
    if (!fold || fold.stories.length < least) return [{ key: story.finding.id, stories: [story] }];
    return fold.stories[0] === story ? [fold] : [];
  });
}
