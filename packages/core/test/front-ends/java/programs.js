import { edited, SECURE } from "../class-based/support.js";

export const PATH = "src/main/java/tides/Tides.java";

const programOf =
  (text) =>
  (...pairs) => ({ [PATH]: edited(text, ...pairs) });

const CONTENT = `.name("Tide Times")
            .description("Gives tide times.")
            .version("1.0.0")
            .defaultInputModes(List.of("text/plain"))
            .defaultOutputModes(Collections.singletonList("application/json"))`;

const SKILL = `.id("tides").name("Tides").description("Lists high water.").tags(List.of("sea")).build()`;

export const old = programOf(`package tides;

import io.a2a.spec.*;
import java.util.*;

public class Tides {
    // members
    static AgentCard card() {
        // before
        return new AgentCard.Builder()
            ${CONTENT}
            .url(${SECURE})
            .capabilities(new AgentCapabilities.Builder().streaming(true).build())
            .skills(List.of(new AgentSkill.Builder()${SKILL}))
            // more
            .build();
    }
}
`);

export const current = programOf(`package tides;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.a2aproject.sdk.spec.*;
import org.a2aproject.sdk.spec.AgentCard;

public class Tides {
    // members
    static AgentCard card() {
        // before
        return AgentCard.builder()
            ${CONTENT}
            .supportedInterfaces(List.of(new AgentInterface(TransportProtocol.JSONRPC.asString(), ${SECURE})))
            .capabilities(AgentCapabilities.builder().streaming(true).build())
            .skills(List.of(AgentSkill.builder()${SKILL}))
            // more
            .build();
    }
}
`);
