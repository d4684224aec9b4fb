import type { Binding, Frame, Query, Step } from './query.js';

/** Keys under which equal frames and queries meet, however the search came to them. */
export function createIdentity() {
  const ids = new Map<object | undefined, number>();
  const frames = new Map<string, Frame>();

  const id = (value: object | undefined) => ids.getOrInsert(value, ids.size);

  function sourceKey(source: Binding | undefined): string {
    return typeof source === 'object' ? `${id(source.node)}@${id(source.frame)}` : (source ?? '');
  }

  function stepKey(step: Step): string {
    if (step.kind === 'read') return step.kind;
    if (step.kind === 'member') return `${id(step.receiver)}.${JSON.stringify(step.key)}`;
    return `${step.kind}${id(step.site)}@${id(step.frame)}/${sourceKey(step.self)}`;
  }

  return {
    queryKey: (query: Query) => [sourceKey(query), ...query.steps.map(stepKey)].join(),
    intern(frame: Frame): Frame {
      const sources = [frame.self, ...frame.bindings].map(sourceKey);
      const key = [id(frame.owner), id(frame.parent), ...sources].join();
      return frames.getOrInsert(key, frame);
    },
  };
}
