import { type Contract, methods } from '../contract/document.js';
import { longestRetentionMs, operationsOf } from '../contract/operations.js';
import type { Api } from './kernel.js';

/** The components that `paths` refer to, directly or through others. */
function componentsFor(paths: Contract['paths'], all: Contract['components'] = {}) {
  const kept: typeof all = { securitySchemes: all.securitySchemes ?? {} };
  const keep = (part: unknown) => {
    const refs = JSON.stringify(part ?? null).matchAll(/"#\/components\/([^/"]+)\/([^/"]+)/g);
    for (const [, section = '', name = ''] of refs) {
      if (kept[section]?.[name]) continue;
      kept[section] = { ...kept[section], [name]: all[section]?.[name] };
      keep(all[section]?.[name]);
    }
  };
  keep(paths);
  return kept;
}

/** The API with all other modules switched off. Their operations leave the contract; their data stays. */
export function onlyModules(api: Api, names: readonly string[]): Api {
  const modules = api.modules.filter(({ name }) => names.includes(name));
  if (modules.length === api.modules.length) return api;
  const off = api.modules.filter((module) => !modules.includes(module));
  const offIds = new Set(off.flatMap(({ handlers }) => Object.keys(handlers)));

  const paths = structuredClone(api.contract.paths);
  for (const [path, item] of Object.entries(paths)) {
    for (const method of methods)
      if (offIds.has(item[method]?.operationId ?? '')) delete item[method];
    if (!methods.some((method) => item[method])) delete paths[path];
  }
  const usedTags = Object.values(paths).flatMap((item) =>
    methods.flatMap((method) => item[method]?.tags ?? []),
  );
  const tags = api.contract.tags?.filter(({ name }) => usedTags.includes(name));
  return {
    ...api,
    switchedOff: [...(api.switchedOff ?? []), ...off],
    modules,
    contract: {
      ...api.contract,
      paths,
      tags,
      components: componentsFor(paths, api.contract.components),
    },
    retentionMs: Math.max(api.retentionMs ?? 0, longestRetentionMs(operationsOf(api.contract))),
  };
}
