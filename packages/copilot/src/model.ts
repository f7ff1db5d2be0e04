import { PersonaError } from "@personakit/core";
import { type HostSession, type HostTurn, isModelAlias } from "@personakit/host-kit";
import type { Request } from "./connection.js";

/** The model that the persona holds every agent to, if Copilot has it, and the one to start with. */
export async function chooseModel(
  { launch }: HostSession,
  request: Request,
  { warn }: HostTurn,
  hasProvider: boolean,
): Promise<{ pinned: string | undefined; model: string | undefined }> {
  const wanted = launch.model;
  if (!hasProvider) await requireLogin(request);
  if (wanted && !isModelAlias(wanted)) {
    // A model that the user named is never swapped: Copilot refuses it if it is unknown.
    const isCertain = hasProvider || wanted !== launch.policy.persona.model;
    if (isCertain || (await hasModel(request, wanted))) return { pinned: wanted, model: wanted };
  }
  if (wanted && !/^(?:default|inherit)$/i.test(wanted)) {
    const message = `Copilot has no model ${wanted}, so its default is used. Choose one with --model.`;
    warn({ severity: "warning", code: "unsupported-setting", message });
  }
  const { settings } = await request<{ settings: { model?: { value: string | null } } }>(
    "user.settings.get",
  );
  return {
    pinned: undefined,
    model: launch.env.COPILOT_MODEL || settings.model?.value || undefined,
  };
}

async function requireLogin(request: Request): Promise<void> {
  if ((await request("auth.getStatus")).isAuthenticated) return;
  const message =
    "GitHub Copilot is not logged in. Run `copilot login`, or set COPILOT_GITHUB_TOKEN.";
  throw PersonaError.of("copilot-login", message);
}

async function hasModel(request: Request, wanted: string): Promise<boolean> {
  const { models } = await request<{ models: { id: string }[] }>("models.list");
  return models.some(({ id }) => id === wanted);
}
