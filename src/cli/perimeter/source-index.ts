import ts from 'typescript';
import { type Project, symbolOf } from './project.js';
import {
  type Access,
  type CallSite,
  calleeOf,
  descendants,
  isAccess,
  isAssignment,
  isCallSite,
  keyOf,
  unwrap,
} from './syntax.js';

/** These also give back the map's value, which the caller may fill in turn. */
const INSERTING_METHODS = new Set(['getOrInsert', 'getOrInsertComputed']);
/** The methods by which arrays, maps and sets take a value in. */
const STORING_METHODS = new Set(['push', 'unshift', 'splice', 'add', 'set', ...INSERTING_METHODS]);

/** A value that a variable receives after its declaration. */
export type Write =
  | { to: 'variable'; value: ts.Node }
  | { to: 'member'; key: string | undefined; value: ts.Node }
  | { to: 'somewhere'; value: ts.Node };

export type Member = ts.ObjectLiteralElementLike | ts.ClassElement;

/** What a declaration does not say about itself: who calls it, assigns it or implements it. */
export interface SourceIndex {
  writes: Map<ts.Symbol, Write[]>;
  memberWrites: Map<string, { target: Access; value: ts.Node }[]>;
  members: Map<string, Member[]>;
  calls: CallSite[];
}

export function indexSources(project: Project): SourceIndex {
  const { checker } = project;
  const index: SourceIndex = {
    writes: new Map(),
    memberWrites: new Map(),
    members: new Map(),
    calls: [],
  };

  function addWrite(variable: ts.Node, write: Write) {
    const name = unwrap(variable);
    if (ts.isIdentifier(name)) append(index.writes, symbolOf(project, name), write);
  }

  function addAssignment(target: ts.Node, value: ts.Node) {
    if (isAccess(target)) {
      const key = keyOf(checker, target);
      append(index.memberWrites, key, { target, value });
      addWrite(target.expression, { to: 'member', key, value });
    } else if (ts.isIdentifier(target)) {
      addWrite(target, { to: 'variable', value });
    } else {
      for (const part of descendants(target)) addWrite(part, { to: 'somewhere', value });
    }
  }

  function addCall(site: CallSite) {
    index.calls.push(site);
    const callee = calleeOf(site);
    if (!ts.isCallExpression(site) || !ts.isPropertyAccessExpression(callee)) return;
    if (!STORING_METHODS.has(callee.name.text)) return;
    const holder = holderOf(callee.expression);
    for (const value of site.arguments) addWrite(holder, { to: 'somewhere', value });
  }

  function addMembers(members: readonly Member[]) {
    for (const member of members) {
      append(index.members, member.name && keyOf(checker, member.name), member);
    }
  }

  for (const node of [...project.ownFiles].flatMap((file) => descendants(file))) {
    if (isAssignment(node)) addAssignment(unwrap(node.left), node.right);
    else if (isCallSite(node)) addCall(node);
    else if (ts.isObjectLiteralExpression(node)) addMembers(node.properties);
    else if (ts.isClassLike(node)) addMembers(node.members);
  }
  return index;
}

/** `map.getOrInsert(key, []).push(value)` stores the value in `map`. */
function holderOf(collection: ts.Node): ts.Node {
  const node = unwrap(collection);
  const callee = ts.isCallExpression(node) && calleeOf(node);
  return callee && ts.isPropertyAccessExpression(callee) && INSERTING_METHODS.has(callee.name.text)
    ? holderOf(callee.expression)
    : node;
}

function append<Key, Value>(map: Map<Key, Value[]>, key: Key | undefined, value: Value) {
  if (key !== undefined) map.getOrInsert(key, []).push(value);
}
