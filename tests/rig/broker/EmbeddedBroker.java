import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;

/** A broker as an application would embed it. Arguments: its name, and its messaging port. */
public class EmbeddedBroker {
    public static void main(String[] args) throws Exception {
        var configuration = new ConfigurationImpl()
                .setName(args[0])
                .setPersistenceEnabled(false)
                .setSecurityEnabled(false)
                .setMaxDiskUsage(-1)
                .setJMXManagementEnabled(true)
                .addAcceptorConfiguration("artemis", "tcp://127.0.0.1:" + args[1]);
        new EmbeddedActiveMQ().setConfiguration(configuration).start();
        Thread.currentThread().join();
    }
}
