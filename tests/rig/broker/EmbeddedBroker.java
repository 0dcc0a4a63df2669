import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerAddressPlugin;

/**
 * A broker as an application would embed it. Arguments: its name, and its messaging port.
 *
 * <p>It stalls in loading its journal while there is a file called "hold" in the working directory.
 */
public class EmbeddedBroker {
    public static void main(String[] args) throws Exception {
        var configuration = new ConfigurationImpl()
                .setName(args[0])
                .setJournalType(JournalType.NIO)
                .setJournalDatasync(false)
                .setSecurityEnabled(false)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("artemis", "tcp://127.0.0.1:" + args[1]);
        var server = ActiveMQServers.newActiveMQServer(configuration);
        server.registerBrokerPlugin(new ActiveMQServerAddressPlugin() {
            @Override
            public void beforeAddAddress(AddressInfo address, boolean reload) {
                while (Files.exists(Path.of("hold"))) {
                    LockSupport.parkNanos(50_000_000);
                }
            }
        });
        server.start();
        Thread.currentThread().join();
    }
}
