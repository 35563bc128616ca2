// Starts `luck lsp`, and tells it of the selection when the pointer rests there.

import * as vscode from "vscode";
import { HoverRequest, LanguageClient, type Middleware, TransportKind } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

/** The last restart. Each waits for the one before, so that there is never more than one server. */
let restarting: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("luck", { log: true });
  const restart = (): Promise<void> => {
    restarting = restarting.then(stop).then(() => start(output));
    return restarting;
  };
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("luck.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("luck.path") && restart()),
  );
  void restart();
}

export function deactivate(): Promise<void> {
  return restarting.then(stop);
}

async function start(outputChannel: vscode.LogOutputChannel): Promise<void> {
  // A workspace can name the program, or on Windows hold one that is found first.
  if (!vscode.workspace.isTrusted) {
    return;
  }
  const command = vscode.workspace.getConfiguration("luck").get<string>("path") || "luck";
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "luck" }));
  client = new LanguageClient(
    "luck",
    { command, args: ["lsp"], transport: TransportKind.stdio },
    { documentSelector, outputChannel, middleware: { provideHover } },
  );
  try {
    await client.start();
  } catch {
    client = undefined;
    void offerSetting(command);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  await stopping?.dispose().catch(() => undefined); // one that has already died needs no stopping
}

async function offerSetting(command: string): Promise<void> {
  const message = `Could not run "${command} lsp". Install luck, or say where it is.`;
  if (await vscode.window.showErrorMessage(message, "Set its path")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "luck.path");
  }
}

const provideHover: Middleware["provideHover"] = async (document, position, token, next) => {
  const editor = vscode.window.visibleTextEditors.find(
    (each) => each.document === document && !each.selection.isEmpty && each.selection.contains(position),
  );
  const asked = client;
  if (!editor || !asked) {
    return next(document, position, token);
  }
  const params = {
    ...asked.code2ProtocolConverter.asTextDocumentPositionParams(document, position),
    selection: asked.code2ProtocolConverter.asRange(editor.selection),
  };
  try {
    return asked.protocol2CodeConverter.asHover(await asked.sendRequest(HoverRequest.type, params, token));
  } catch (error) {
    return asked.handleFailedRequest(HoverRequest.type, token, error, null);
  }
};
