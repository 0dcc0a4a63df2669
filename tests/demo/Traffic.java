import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import javax.jms.ConnectionFactory;
import javax.jms.JMSException;
import javax.jms.MessageConsumer;
import javax.jms.Session;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.qpid.jms.JmsConnectionFactory;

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

    interface Step {
        void run() throws JMSException;
    }

    public static void main(String[] args) throws JMSException {
        var threads = Executors.newCachedThreadPool();
        for (int i = 2; i < args.length; i++) {
            var client = args[i].split(" ");
            var connection = factory(client[1]).createConnection(args[0], args[1]);
            connection.setClientID(client[2]);
            connection.start();
            var session = connection.createSession(true, Session.SESSION_TRANSACTED);
            var step = step(client[0], session, client[3]);
            for (int sent = 0; sent < Integer.parseInt(client[5]); sent++) {
                step.run();
            }
            session.commit();
            threads.submit(() -> repeat(step, session, Integer.parseInt(client[4])));
        }
        System.out.println("flowing");
    }

    static ConnectionFactory factory(String url) {
        return url.startsWith("amqp:")
            ? new JmsConnectionFactory("failover:(" + url + ")?jms.prefetchPolicy.all=1")
            : new ActiveMQConnectionFactory(url + URL_OPTIONS);
    }

    static Step step(String kind, Session session, String name) throws JMSException {
        var destination = kind.equals("publish") ? session.createTopic(name) : session.createQueue(name);
        if (kind.equals("send") || kind.equals("publish")) {
            var producer = session.createProducer(destination);
            return () -> {
                var message = session.createTextMessage(body());
                message.setStringProperty("region", REGIONS[random(REGIONS.length)]);
                producer.send(message);
            };
        }
        if (kind.equals("ask")) {
            var producer = session.createProducer(destination);
            return () -> {
                var request = session.createTextMessage(body());
                request.setJMSReplyTo(session.createQueue(name + "-replies"));
                producer.send(request);
            };
        }
        var consumer = session.createConsumer(destination);
        return switch (kind) {
            case "consume" -> consumer::receive;
            // The broker redelivers after each rollback, and in the end gives up and dead-letters.
            case "reject" -> () -> {
                while (consumer.receive(500) != null) {
                    session.rollback();
                }
            };
            case "answer" -> () -> answer(session, consumer);
            default -> throw new IllegalArgumentException("no such kind of client: " + kind);
        };
    }

    /** Mostly at once, now and then after seconds, and once in a while never. */
    static void answer(Session session, MessageConsumer consumer) throws JMSException {
        var request = consumer.receive();
        int luck = random(100);
        if (luck < 4) {
            return;
        }
        LockSupport.parkNanos(Duration.ofMillis(luck < 6 ? 2500 : 10 + random(luck)).toNanos());
        try (var producer = session.createProducer(request.getJMSReplyTo())) {
            var reply = session.createTextMessage("{\"priceCents\":%d}".formatted(300 + random(2000)));
            reply.setJMSCorrelationID(request.getJMSMessageID());
            producer.send(reply);
        }
    }

    static Void repeat(Step step, Session session, int perMinute) throws InterruptedException {
        int meanPause = 60_000 / perMinute;
        while (Instant.now().isBefore(END)) {
            try {
                step.run();
                session.commit();
            } catch (JMSException interruptedByFailover) {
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
