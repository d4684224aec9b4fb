import { join } from 'node:path';
import ts from 'typescript';
import { SetupError } from '../../server/app/cli-entry.js';

/** Such as `"target": "ES2026"`, which TypeScript 7 knows and this compiler does not. */
const isUnknownEdition = ({ code, messageText }: ts.Diagnostic) =>
  code === 6046 && /'--(target|lib)'/.test(String(messageText));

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
  const problems = ts.getConfigFileParsingDiagnostics(config);
  problems.filter((problem) => !isUnknownEdition(problem)).forEach(refuse);
  const options = problems.some(isUnknownEdition)
    ? { ...config.options, target: ts.ScriptTarget.ESNext, lib: undefined }
    : config.options;

  const host = ts.createCompilerHost(options);
  // Dependencies' doc comments are much of the text to parse, and none is needed.
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeInfo;
  return ts.createProgram(config.fileNames, options, host);
}
