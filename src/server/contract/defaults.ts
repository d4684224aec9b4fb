import { schemasIn } from '../../protocol/checks/schema.js';
import { ContractError } from './contract-error.js';
import type { Operation } from './operations.js';
import { schemaOf } from './parameters.js';
import type { CreateValidator } from './validation.js';

/** A default is validated like a value that was sent, so a bad one would refuse each request that relies on it. */
export function checkDefaults({ parameters, body }: Operation, create: CreateValidator): void {
  for (const schema of schemasIn([body?.json, ...parameters.map(schemaOf)])) {
    if (schema.default === undefined) continue;
    const validate = create({ properties: { default: schema } }, { keepsReadOnly: true });
    const [error] = validate({})?.errors ?? [];
    if (!error) continue;
    const detail = `The ${error.pointer.slice(1)} ${error.detail}. Correct it, or remove it.`;
    throw new ContractError(schema, detail, 'default');
  }
}
