import { join } from 'node:path';
import ts from 'typescript';
import { SetupError } from '../../server/app/cli-entry.js';

/** Parses the project that `root/tsconfig.json` describes. Nothing is type-checked yet. */
export function loadProgram(root: string): ts.Program {
  const path = join(root, 'tsconfig.json');
  const refuse = ({ messageText }: ts.Diagnostic): never => {
    throw new SetupError(
      `Cannot use ${path}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`,
    );
  };
  const config = ts.getParsedCommandLineOfConfigFile(path, undefined, {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic: refuse,
  });
  if (!config) throw new SetupError(`Cannot read ${path}.`);
  ts.getConfigFileParsingDiagnostics(config).forEach(refuse);

  const host = ts.createCompilerHost(config.options);
  // Dependencies' doc comments are much of the text to parse, and none is needed.
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
  return ts.createProgram(config.fileNames, config.options, host);
}
