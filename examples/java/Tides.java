import java.util.List;
import org.a2aproject.sdk.spec.AgentCapabilities;
import org.a2aproject.sdk.spec.AgentCard;
import org.a2aproject.sdk.spec.AgentInterface;
import org.a2aproject.sdk.spec.AgentSkill;

class Tides {
    static final String HOST = System.getenv("HOST");

    static AgentCard card() {
        return AgentCard.builder()
            .name("Tide Times")
            .description("Gives high and low water for a harbour.")
            .version("1.0.0")
            .supportedInterfaces(List.of(
                new AgentInterface("jsonrpc", "https://" + HOST + "/a2a")))
            .capabilities(AgentCapabilities.builder().streaming(true).build())
            .defaultInputModes(List.of("text"))
            .defaultOutputModes(List.of("text/plain"))
            .skills(List.of(AgentSkill.builder()
                .id("next-tides")
                .name("Next tides")
                .description("Lists the next tides at a named harbour.")
                .tags(List.of("tides"))
                .build()))
            .build();
    }
}
