import ts from 'typescript';
import { type Project, symbolOf } from '../project.js';
import { type CallSite, calleeOf, isFunction, unwrap } from '../syntax.js';
import type { Flow } from './query.js';

/** The calls in the project that name this function or class, directly or by an alias. */
export function callersOf({ project, index, callers }: Flow, owner: ts.Node): CallSite[] {
  return callers.getOrInsertComputed(owner, () => {
    const name = ts.isFunctionLike(owner) || ts.isClassLike(owner) ? nameOf(owner) : undefined;
    return index.calls.filter((site) => {
      const callee = unwrap(calleeOf(site));
      return mayName(project, callee, name) && leadsTo(project, callee, owner, new Set());
    });
  });
}

export function nameOf(node: ts.Declaration): string | undefined {
  return ts.getNameOfDeclaration(node)?.getText();
}

/** Resolving a member means inferring its object's type, so most are ruled out without that. */
function mayName(project: Project, callee: ts.Node, name: string | undefined): boolean {
  if (!ts.isPropertyAccessExpression(callee) || callee.name.text === name) return true;
  const holder = ts.isIdentifier(callee.expression) && symbolOf(project, callee.expression);
  return Boolean(holder && holder.flags & ts.SymbolFlags.ValueModule);
}

function leadsTo(project: Project, from: ts.Node, owner: ts.Node, seen: Set<ts.Node>): boolean {
  const node = unwrap(from);
  if (node === owner) return true;
  if (seen.has(node) || isFunction(node)) return false;
  seen.add(node);
  return aliasedBy(project, node).some((next) => leadsTo(project, next, owner, seen));
}

function aliasedBy(project: Project, node: ts.Node): readonly ts.Node[] {
  if (ts.isIdentifier(node) || ts.isPropertyAccessExpression(node)) {
    return symbolOf(project, node)?.declarations ?? [];
  }
  if (ts.isShorthandPropertyAssignment(node)) return [node.name];
  if (ts.isExportAssignment(node)) return [node.expression];
  if (ts.isBindingElement(node)) {
    return project.checker.getTypeAtLocation(node).getSymbol()?.declarations ?? [];
  }
  const isAlias = ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node);
  return isAlias && node.initializer ? [node.initializer] : [];
}
