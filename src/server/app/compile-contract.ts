import Fastify from 'fastify';
import { ContractError } from '../contract/contract-error.js';
import { checkDefaults } from '../contract/defaults.js';
import type { Contract } from '../contract/document.js';
import { inputChecks } from '../contract/inputs.js';
import { type Operation, operationsOf } from '../contract/operations.js';
import { outputOf } from '../contract/outputs.js';
import { compileSerializer } from '../contract/schemas/serializer.js';
import { type CreateValidator, createValidators } from '../contract/validation.js';
import { checkSelection } from '../http/mcp/selection.js';
import { routeOf } from '../http/paths.js';

function compileSchemas(operation: Operation, create: CreateValidator): void {
  const { readParams, readQuery, formReaders } = inputChecks(operation, create);
  for (const read of [readParams, readQuery, ...formReaders.values()]) read({});
  checkDefaults(operation, create);
  for (const success of operation.successes) {
    outputOf(operation, success, create);
    compileSerializer(success.json);
  }
}

/** Builds all that a server builds at its start or on first use, so that a fault shows before either. */
export function compileContract(contract: Contract): void {
  const router = Fastify();
  const lazy = createValidators();
  const eager: CreateValidator = (schema, options) => {
    const validate = lazy(schema, options);
    validate(undefined);
    return validate;
  };
  for (const operation of operationsOf(contract)) {
    const { id, method, path } = operation;
    try {
      router.route({ method, url: routeOf(path), handler() {} });
      if (!operation.builtIn) compileSchemas(operation, eager);
      checkSelection([operation]);
    } catch (error) {
      if (error instanceof ContractError) throw error;
      const source = contract.paths[path]?.[method] ?? contract;
      throw new ContractError(source, `${id} cannot be served: ${(error as Error).message}`);
    }
  }
}
