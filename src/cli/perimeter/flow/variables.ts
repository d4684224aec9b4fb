import ts from 'typescript';
import { SetupError } from '../../../server/app/cli-entry.js';
import { formatPlace, placeOf, symbolOf } from '../project.js';
import { keyOf } from '../syntax.js';
import { followMemberWrites, followUnknown } from './by-type.js';
import { callersOf } from './callers.js';
import { valueDeclarationsOf } from './containers.js';
import { bind, bindingOf, ownerOf } from './frames.js';
import { isPlainData } from './plain-data.js';
import {
  ANY_MEMBER,
  type Binding,
  escapedArguments,
  type Flow,
  keysMayMatch,
  type Query,
  type Step,
  selection,
  whole,
} from './query.js';

/** A name, or the specifier of a dynamic import. */
export function followName(flow: Flow, query: Query): Query[] {
  const { project } = flow;
  const symbol = symbolOf(project, query.node);
  if (!symbol || project.checker.isUnknownSymbol(symbol)) {
    const place = formatPlace(placeOf(project, query.node));
    throw new SetupError(`${place}: cannot resolve ${query.node.getText()}, which a handler uses.`);
  }
  const declarations = valueDeclarationsOf(symbol);
  if (declarations.length === 0) return followUnknown(flow, query.steps);
  return declarations.map((node) => ({ ...query, node }));
}

type Variable = ts.VariableDeclaration | ts.ParameterDeclaration | ts.BindingElement;

/** Every value that a variable ever holds: the order of statements is not considered. */
export function followVariable(flow: Flow, node: Variable, query: Query): Query[] {
  // An interface's plain field may be an accessor in the object behind it.
  const isRead = query.steps.at(-1)?.kind === 'read';
  if (!isRead && isPlainData(flow, node.name)) return followUnknown(flow, query.steps);
  const written = followWrites(flow, node, query);
  if (ts.isParameter(node)) return [...followParameter(flow, node, query), ...written];
  const initial = node.initializer ? [{ ...query, node: node.initializer }] : [];
  if (ts.isBindingElement(node)) return [...destructure(flow, node, query), ...initial, ...written];
  const loop = node.parent.parent;
  if (ts.isForOfStatement(loop)) {
    return [{ ...query, node: loop.expression, steps: [ANY_MEMBER, ...query.steps] }, ...written];
  }
  const values = [...initial, ...written];
  return values.length > 0 ? values : followUnknown(flow, query.steps);
}

function followWrites({ project, index }: Flow, { name }: Variable, query: Query): Query[] {
  const symbol = ts.isIdentifier(name) ? symbolOf(project, name) : undefined;
  const selected = selection(query.steps);
  return ((symbol && index.writes.get(symbol)) ?? []).flatMap((write) => {
    if (write.to === 'variable') return { ...query, node: write.value };
    if (write.to === 'somewhere') {
      return [whole(write.value, query.frame), ...escapedArguments(query.steps)];
    }
    if (!selected || !keysMayMatch(write.key, selected.key)) return [];
    return { node: write.value, frame: query.frame, steps: selected.rest };
  });
}

function destructure(flow: Flow, element: ts.BindingElement, query: Query): Query[] {
  const pattern = element.parent;
  if (element.dotDotDotToken) {
    // A rest array is renumbered, so a position in it says nothing about its source.
    if (ts.isObjectBindingPattern(pattern)) return [{ ...query, node: pattern.parent }];
    return [whole(pattern.parent, query.frame), ...followUnknown(flow, query.steps)];
  }
  const key = ts.isObjectBindingPattern(pattern)
    ? keyOf(flow.project.checker, element.propertyName ?? element.name)
    : String(pattern.elements.indexOf(element));
  const steps: Step[] = [{ kind: 'member', key, receiver: pattern }, ...query.steps];
  return [{ ...query, node: pattern.parent, steps }, ...followMemberWrites(flow, steps)];
}

function followParameter(flow: Flow, node: ts.ParameterDeclaration, query: Query): Query[] {
  const bound = bindingOf(node, query.frame);
  const given = bound ? [{ binding: bound, escaped: [] }] : givenByAnyCaller(flow, node);
  return given.flatMap(({ binding, escaped }) => {
    const found = [...escaped];
    if (binding === 'unknown') found.push(...followUnknown(flow, query.steps));
    else if (binding !== 'absent') found.push({ ...binding, steps: query.steps });
    if (node.initializer && mayBeUndefined(flow, binding)) {
      found.push({ ...query, node: node.initializer });
    }
    return found;
  });
}

/** For a function that the search never entered, such as the factory around a handler. */
function givenByAnyCaller(flow: Flow, parameter: ts.ParameterDeclaration) {
  const callers = callersOf(flow, ownerOf(parameter));
  const sites = callers.length > 0 ? callers : [undefined];
  return sites.map((site) => bind(flow, parameter, { kind: 'run', site }));
}

function mayBeUndefined({ project: { checker } }: Flow, binding: Binding): boolean {
  if (typeof binding === 'string') return true;
  const type = checker.getTypeAtLocation(binding.node);
  return checker.isTypeAssignableTo(checker.getUndefinedType(), type);
}
