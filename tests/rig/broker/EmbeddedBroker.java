import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.apache.activemq.artemis.core.config.FileDeploymentManager;
import org.apache.activemq.artemis.core.config.impl.FileConfiguration;
import org.apache.activemq.artemis.core.server.ActiveMQServers;
import org.apache.activemq.artemis.core.server.impl.AddressInfo;
import org.apache.activemq.artemis.core.server.plugin.ActiveMQServerAddressPlugin;
import org.apache.activemq.artemis.spi.core.security.ActiveMQJAASSecurityManager;

/**
 * A broker as an application would embed it, configured by the instance in the working directory.
 *
 * <p>It stalls in loading its journal while there is a file called "hold" there.
 */
public class EmbeddedBroker {
    public static void main(String[] args) throws Exception {
        var configuration = new FileConfiguration();
        new FileDeploymentManager(Path.of("etc/broker.xml").toUri().toString())
                .addDeployable(configuration)
                .readConfiguration();
        var server = ActiveMQServers.newActiveMQServer(
                configuration,
                ManagementFactory.getPlatformMBeanServer(),
                new ActiveMQJAASSecurityManager("activemq"),
                configuration.isPersistenceEnabled());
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
