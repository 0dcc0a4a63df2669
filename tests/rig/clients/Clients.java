import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javax.jms.*;
import javax.transaction.xa.XAResource;
import org.apache.activemq.artemis.api.core.client.ActiveMQClient;
import org.apache.activemq.artemis.core.transaction.impl.XidImpl;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.activemq.artemis.json.JsonObject;
import org.apache.activemq.artemis.json.JsonValue;
import org.apache.activemq.artemis.utils.JsonLoader;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.apache.qpid.jms.message.JmsMessage;
import org.apache.qpid.jms.provider.amqp.message.AmqpJmsMessageFacade;

/** Core, AMQP and OpenWire clients that take their orders as JSON over HTTP. Arguments: a user and password. */
public class Clients {
    static final int PATIENCE_MILLIS = 60_000;
    static final Map<String, Connection> HOLDERS = new ConcurrentHashMap<>();
    static final Map<String, List<Integer>> WORKED = new ConcurrentHashMap<>();
    static String user, password;

    public static void main(String[] args) throws IOException {
        user = args[0];
        password = args[1];
        var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.setExecutor(Executors.newFixedThreadPool(8));
        server.createContext("/", Clients::answer);
        server.start();
        System.out.println(server.getAddress().getPort());
    }

    static void answer(HttpExchange exchange) throws IOException {
        int status = 200;
        String reply = "null";
        try {
            var order = JsonLoader.readObject(new InputStreamReader(exchange.getRequestBody(), UTF_8));
            switch (order.getString("task")) {
                case "send" -> send(order);
                case "receive" -> reply = receive(order);
                case "hold" -> hold(order);
                case "subscribe" -> subscribe(order);
                case "work" -> work(order);
                case "worked" -> reply = WORKED.get(order.getString("clientId")).toString();
                case "prepare" -> prepare(order);
                case "announce" -> reply = announce(order);
                case "pace" -> pace(order);
                case "flood" -> reply = flood(order);
                case "respond" -> respond(order);
                case "call" -> reply = call(order);
                case "release" -> HOLDERS.remove(order.getString("clientId")).close();
                case "reject" -> reject(order);
                default -> throw new IllegalArgumentException("no such task");
            }
        } catch (Throwable failure) {
            status = 500;
            reply = failure + ", from " + failure.getCause();
        }
        byte[] bytes = reply.getBytes(UTF_8);
        exchange.sendResponseHeaders(status, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    /** No consumer fetches ahead, so each takes exactly the messages that it was told to. */
    static Connection connect(JsonObject order) throws JMSException {
        String address = "://127.0.0.1:" + order.getInt("port");
        ConnectionFactory factory = switch (order.getString("protocol")) {
            case "Amqp" -> new JmsConnectionFactory("amqp" + address + "?jms.prefetchPolicy.all=0");
            case "OpenWire" -> new org.apache.activemq.ActiveMQConnectionFactory("tcp" + address + "?jms.prefetchPolicy.all=0");
            case "CompressedCore" -> new ActiveMQConnectionFactory("tcp" + address + "?compressLargeMessage=true");
            default -> new ActiveMQConnectionFactory("tcp" + address + "?consumerWindowSize=0&useTopologyForLoadBalancing=false");
        };
        return factory.createConnection(user, password);
    }

    static void send(JsonObject order) throws JMSException {
        try (Connection connection = connect(order)) {
            Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
            String address = order.getString("address");
            var producer = session.createProducer(
                    order.getBoolean("multicast") ? session.createTopic(address) : session.createQueue(address));
            int sent = 0;
            for (JsonValue message : order.getJsonArray("messages")) {
                producer.send(build(session, (JsonObject) message));
                if (++sent % 500 == 0) {
                    session.commit();
                }
            }
            session.commit();
        }
    }

    static Message build(Session session, JsonObject wanted) throws JMSException {
        String body = wanted.getString("body", null);
        Message message = switch (wanted.getString("type")) {
            case "text" -> session.createTextMessage(body);
            case "bytes" -> session.createBytesMessage();
            case "map" -> session.createMapMessage();
            case "stream" -> session.createStreamMessage();
            case "object" -> body == null ? session.createObjectMessage() : session.createObjectMessage(body);
            default -> session.createMessage();
        };
        if (message instanceof BytesMessage bytes) {
            bytes.writeBytes(Base64.getDecoder().decode(body));
        }
        for (JsonValue element : wanted.getJsonArray("items")) {
            var item = (JsonObject) element;
            if (message instanceof MapMessage map) {
                map.setObject(item.getString("name"), value(item));
            } else {
                ((StreamMessage) message).writeObject(value(item));
            }
        }
        for (JsonValue element : wanted.getJsonArray("properties")) {
            var property = (JsonObject) element;
            if (value(property) instanceof UUID uuid) {
                // JMS has no such type, but other AMQP clients send it routinely.
                ((AmqpJmsMessageFacade) ((JmsMessage) message).getFacade()).setApplicationProperty(property.getString("name"), uuid);
            } else {
                message.setObjectProperty(property.getString("name"), value(property));
            }
        }
        return message;
    }

    static Object value(JsonObject typed) {
        String text = typed.getString("value");
        return switch (typed.getString("type")) {
            case "boolean" -> Boolean.valueOf(text);
            case "byte" -> Byte.valueOf(text);
            case "short" -> Short.valueOf(text);
            case "int" -> Integer.valueOf(text);
            case "long" -> Long.valueOf(text);
            case "float" -> Float.valueOf(text);
            case "double" -> Double.valueOf(text);
            case "uuid" -> UUID.fromString(text);
            case "string" -> text;
            default -> throw new IllegalArgumentException("no such type: " + typed);
        };
    }

    static String receive(JsonObject order) throws JMSException {
        try (Connection connection = connect(order)) {
            var consumer = consume(connection, Session.AUTO_ACKNOWLEDGE, order);
            var messages = JsonLoader.createArrayBuilder();
            for (int index = 0; index < order.getInt("count"); index++) {
                messages.add(describe(arrived(consumer.receive(PATIENCE_MILLIS))));
            }
            return messages.build().toString();
        }
    }

    static JsonObject describe(Message message) throws JMSException {
        var properties = JsonLoader.createObjectBuilder();
        for (Object name : Collections.list(message.getPropertyNames())) {
            Object value = message.getObjectProperty(name.toString());
            properties.add(name.toString(), value == null ? "null" : value.getClass().getSimpleName() + ":" + value);
        }
        var description = JsonLoader.createObjectBuilder().add("properties", properties).add("priority", message.getJMSPriority());
        if (message instanceof TextMessage text) {
            description.add("text", text.getText());
        } else if (message instanceof BytesMessage bytes) {
            byte[] body = new byte[(int) bytes.getBodyLength()];
            bytes.readBytes(body);
            description.add("bytes", Base64.getEncoder().encodeToString(body));
        }
        return description.build();
    }

    static void hold(JsonObject order) throws JMSException {
        var consumer = consume(keep(order), Session.CLIENT_ACKNOWLEDGE, order);
        for (int index = 0; index < order.getInt("count"); index++) {
            arrived(consumer.receive(PATIENCE_MILLIS));
        }
    }

    /** A connection that stays open until it is released. */
    static Connection keep(JsonObject order) throws JMSException {
        Connection connection = connect(order);
        connection.setClientID(order.getString("clientId"));
        HOLDERS.put(order.getString("clientId"), connection);
        return connection;
    }

    static void subscribe(JsonObject order) throws JMSException {
        var consumer = consume(keep(order), Session.AUTO_ACKNOWLEDGE, order);
        inBackground(count -> consumer.receive(PATIENCE_MILLIS));
    }

    static void work(JsonObject order) throws JMSException {
        Connection connection = keep(order);
        connection.start();
        Session session = connection.createSession(true, Session.SESSION_TRANSACTED);
        String name = order.getString("queue");
        var consumer = session.createConsumer(order.getBoolean("multicast") ? session.createTopic(name) : session.createQueue(name));
        var kept = new CopyOnWriteArrayList<Integer>();
        WORKED.put(order.getString("clientId"), kept);
        inBackground(count -> {
            if (consumer.receive(PATIENCE_MILLIS) instanceof TextMessage message) {
                int number = message.getIntProperty("n");
                if (number >= order.getInt("failsFrom") && number < order.getInt("failsBelow")) {
                    session.rollback();
                } else {
                    kept.add(number);
                    session.commit();
                }
            }
        });
    }

    static void prepare(JsonObject order) throws Exception {
        try (XAConnection connection = new ActiveMQConnectionFactory("tcp://127.0.0.1:" + order.getInt("port")
                + "?useTopologyForLoadBalancing=false").createXAConnection(user, password)) {
            XASession session = connection.createXASession();
            var id = new XidImpl(new byte[] {1}, 1, UUID.randomUUID().toString().getBytes(UTF_8));
            session.getXAResource().start(id, XAResource.TMNOFLAGS);
            session.createProducer(session.createQueue(order.getString("address"))).send(session.createTextMessage("prepared"));
            session.getXAResource().end(id, XAResource.TMSUCCESS);
            session.getXAResource().prepare(id);
        }
    }

    /** Each send is due at a time of its own, so a late one does not lower the rate. */
    static void pace(JsonObject order) throws JMSException {
        Session session = keep(order).createSession(false, Session.AUTO_ACKNOWLEDGE);
        var producer = session.createProducer(session.createQueue(order.getString("address")));
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        long start = System.nanoTime(), gap = 1_000_000_000L / order.getInt("perSecond");
        inBackground(count -> {
            TimeUnit.NANOSECONDS.sleep(start + count * gap - System.nanoTime());
            producer.send(session.createTextMessage("paced"));
        });
    }

    /** Gives how many nanoseconds it took. With a batch of 1, each send waits for the broker. */
    static String flood(JsonObject order) throws JMSException {
        try (Connection connection = connect(order)) {
            int batch = order.getInt("batch");
            Session session = connection.createSession(batch > 1, batch > 1 ? Session.SESSION_TRANSACTED : Session.AUTO_ACKNOWLEDGE);
            var producer = session.createProducer(session.createQueue(order.getString("address")));
            byte[] body = new byte[order.getInt("bytes")];
            long start = System.nanoTime();
            for (int sent = 1; sent <= order.getInt("count"); sent++) {
                BytesMessage message = session.createBytesMessage();
                message.writeBytes(body);
                producer.send(message);
                if (batch > 1 && (sent % batch == 0 || sent == order.getInt("count"))) {
                    session.commit();
                }
            }
            return String.valueOf(System.nanoTime() - start);
        }
    }

    /** Gives how many nanoseconds it took. */
    static String announce(JsonObject order) throws Exception {
        String url = "tcp://127.0.0.1:" + order.getInt("port") + "?useTopologyForLoadBalancing=false";
        try (var locator = ActiveMQClient.createServerLocator(url);
                var session = locator.createSessionFactory().createSession(user, password, false, true, true, false, 0)) {
            var producer = session.createProducer("activemq.notifications");
            long start = System.nanoTime(), gap = 1_000_000_000L / order.getInt("perSecond");
            for (int sent = 0; sent < order.getInt("count"); sent++) {
                if (sent % 100 == 0) {
                    TimeUnit.NANOSECONDS.sleep(start + sent * gap - System.nanoTime());
                }
                producer.send(session.createMessage(false)
                        .putStringProperty("_AMQ_NotifType", "CONSUMER_SLOW")
                        .putLongProperty("_AMQ_NotifTimestamp", System.currentTimeMillis())
                        .putStringProperty("_AMQ_Address", "orders")
                        .putStringProperty("_AMQ_RoutingName", "orders")
                        .putStringProperty("_AMQ_RemoteAddress", "127.0.0.1:50000")
                        .putLongProperty("_AMQ_ConsumerName", sent));
            }
            session.commit();
            return String.valueOf(System.nanoTime() - start);
        }
    }

    /** Answers each request after the delay that it asks for, or with a negative one, never. */
    static void respond(JsonObject order) throws JMSException {
        Connection connection = keep(order);
        var consumer = consume(connection, Session.AUTO_ACKNOWLEDGE, order);
        Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
        var producer = session.createProducer(null);
        producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
        inBackground(count -> {
            Message request = consumer.receive(PATIENCE_MILLIS);
            if (request != null && request.getIntProperty("delay") >= 0) {
                Thread.sleep(request.getIntProperty("delay"));
                Message reply = session.createTextMessage("pong");
                String given = request.getJMSCorrelationID();
                reply.setJMSCorrelationID(given == null ? request.getJMSMessageID() : given);
                producer.send(request.getJMSReplyTo(), reply);
            }
        });
    }

    /** Makes calls one after another, and gives how many were answered. */
    static String call(JsonObject order) throws JMSException {
        try (Connection connection = connect(order)) {
            connection.start();
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            var producer = session.createProducer(session.createQueue(order.getString("address")));
            producer.setDeliveryMode(DeliveryMode.NON_PERSISTENT);
            producer.setTimeToLive(order.getInt("ttl", 0));
            String shared = order.getString("replyQueue", null);
            int answered = 0, perQueue = order.getInt("perQueue", order.getInt("count"));
            for (int made = 0; made < order.getInt("count"); made += perQueue) {
                Queue replies = shared == null ? session.createTemporaryQueue() : session.createQueue(shared);
                try (var consumer = session.createConsumer(replies)) {
                    for (int index = 0; index < perQueue; index++) {
                        Message request = session.createTextMessage("ping");
                        request.setJMSReplyTo(replies);
                        boolean isDropped = made + index == order.getInt("drop", -1);
                        request.setIntProperty("delay", isDropped ? -1 : order.getInt("delay", 0));
                        request.setJMSCorrelationID(order.getBoolean("correlate", false) ? UUID.randomUUID().toString() : null);
                        producer.send(request);
                        answered += consumer.receive(order.getInt("wait", PATIENCE_MILLIS)) == null ? 0 : 1;
                    }
                }
                if (replies instanceof TemporaryQueue temporary) {
                    temporary.delete();
                }
            }
            return String.valueOf(answered);
        }
    }

    interface Step {
        void run(long count) throws Exception;
    }

    /** Repeats the step until its connection is closed, or a test has clearly forgotten it. */
    static void inBackground(Step step) {
        long end = System.currentTimeMillis() + 3 * PATIENCE_MILLIS;
        new Thread(new FutureTask<>(() -> {
            for (long count = 0; System.currentTimeMillis() < end; count++) {
                step.run(count);
            }
            return null;
        })).start();
    }

    static MessageConsumer consume(Connection connection, int mode, JsonObject order) throws JMSException {
        connection.start();
        Session session = connection.createSession(false, mode);
        return session.createConsumer(session.createQueue(order.getString("queue")), order.getString("selector", null));
    }

    /** Not JMS, which cannot name a subscription's queue. */
    static void reject(JsonObject order) throws Exception {
        String url = "tcp://127.0.0.1:" + order.getInt("port") + "?useTopologyForLoadBalancing=false";
        try (var locator = ActiveMQClient.createServerLocator(url);
                var session = locator.createSessionFactory().createSession(user, password, false, false, false, false, 0)) {
            var consumer = session.createConsumer(order.getString("queue"), null, 0, -1, false);
            session.start();
            for (int index = 0; index < order.getInt("count"); index++) {
                arrived(consumer.receive(PATIENCE_MILLIS)).acknowledge();
            }
            session.rollback();
        }
    }

    static <T> T arrived(T message) {
        if (message == null) {
            throw new RuntimeException("a message did not arrive");
        }
        return message;
    }
}
