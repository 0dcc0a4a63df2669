import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import javax.jms.JMSContext;
import javax.jms.JMSRuntimeException;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/**
 * Real JMS clients for the demo, all in one small JVM.
 *
 * <p>Arguments: user name, password, then one "kind url clientId destination perMinute headStart" for
 * each client. Prints "flowing" once all are connected and have sent their head start.
 */
public class Traffic {
    /** A forgotten demo must not fill the disk. */
    static final Instant END = Instant.now().plus(Duration.ofHours(12));

    /** Follow a failover, stay on the chosen node, and leave a slow consumer's backlog on the broker. */
    static final String URL_OPTIONS = "?ha=true&reconnectAttempts=-1&retryInterval=1000"
            + "&useTopologyForLoadBalancing=false&consumerWindowSize=1024&blockOnDurableSend=false";

    static final String[] REGIONS = {"eu-west", "eu-north", "us-east", "ap-south"};

    public static void main(String[] args) {
        var threads = Executors.newCachedThreadPool();
        for (int i = 2; i < args.length; i++) {
            var client = args[i].split(" ");
            var factory = new ActiveMQConnectionFactory(client[1] + URL_OPTIONS);
            var context = factory.createContext(args[0], args[1], JMSContext.SESSION_TRANSACTED);
            context.setClientID(client[2]);
            var step = step(client[0], context, client[3]);
            for (int sent = 0; sent < Integer.parseInt(client[5]); sent++) {
                step.run();
            }
            context.commit();
            threads.submit(() -> repeat(step, context, Integer.parseInt(client[4])));
        }
        System.out.println("flowing");
    }

    static Runnable step(String kind, JMSContext context, String name) {
        var destination = kind.equals("publish") ? context.createTopic(name) : context.createQueue(name);
        if (kind.equals("send") || kind.equals("publish")) {
            var producer = context.createProducer();
            return () -> producer.setProperty("region", REGIONS[random(REGIONS.length)]).send(destination, body());
        }
        var consumer = context.createConsumer(destination);
        return switch (kind) {
            case "consume" -> consumer::receive;
            // The broker redelivers after each rollback, and in the end gives up and dead-letters.
            case "reject" -> () -> {
                while (consumer.receive(500) != null) {
                    context.rollback();
                }
            };
            default -> throw new IllegalArgumentException("no such kind of client: " + kind);
        };
    }

    static Void repeat(Runnable step, JMSContext context, int perMinute) throws InterruptedException {
        int meanPause = 60_000 / perMinute;
        while (Instant.now().isBefore(END)) {
            try {
                step.run();
                context.commit();
            } catch (JMSRuntimeException interruptedByFailover) {
                System.err.println(interruptedByFailover.getMessage());
            }
            Thread.sleep(meanPause / 2 + random(meanPause));
        }
        return null;
    }

    static String body() {
        return "{\"orderId\":\"ORD-%06d\",\"amountCents\":%d,\"currency\":\"EUR\",\"at\":\"%s\"}"
                .formatted(random(1_000_000), 500 + random(40_000), Instant.now());
    }

    static int random(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }
}
