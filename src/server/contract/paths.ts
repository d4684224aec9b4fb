import type { Contract } from './document.js';

/** The path of the contract's first server, under which everything is served: `/v1`, or empty. */
export function basePathOf({ servers }: Pick<Contract, 'servers'>): string {
  const { url = '', variables } = servers?.[0] ?? {};
  const filled = url.replace(/\{([^}]+)\}/g, (_, name) => variables?.[name]?.default ?? '');
  return filled.replace(/^(\w+:)?\/\/[^/]*|^\.(?=\/|$)/, '').replace(/\/$/, '');
}

/** What the paths of the kernel's own operations begin with: `/pawl`, or empty. */
export const kernelPrefixOf = (contract: Contract) => String(contract['x-kernel-prefix'] ?? '');

/** What the server answers besides the contract's operations. */
export const pages = ['/docs', '/openapi.json', '/metrics', '/mcp'] as const;

/** A page stays where tools look for it, unless the team uses that path. Then it goes under the prefix. */
export function pagePath(contract: Contract, page: (typeof pages)[number]): string {
  const isTaken = Object.keys(contract.paths).some((path) => `${path}/`.startsWith(`${page}/`));
  return isTaken ? kernelPrefixOf(contract) + page : page;
}
