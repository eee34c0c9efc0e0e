// What `sdk-usage` says about a2a-java.

export const JAVA_MESSAGES = {
  versionAsTenant: `The third argument of AgentInterface is the tenant, so this serves the tenant "{{version}}" and the protocol version "1.0". Write null before it to make it the version.`,
};
