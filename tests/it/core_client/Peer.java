import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.TreeMap;
import java.util.UUID;
import java.util.Collections;
import javax.jms.*;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.apache.qpid.jms.JmsConnectionFactory;
import org.apache.qpid.jms.message.JmsMessage;
import org.apache.qpid.jms.provider.amqp.message.AmqpJmsMessageFacade;

/** The broker's own Java clients, as the other end. Arguments: a task, port, user, password and queue. */
public class Peer {
    static Session session;
    static MessageProducer producer;

    public static void main(String[] args) throws Exception {
        ConnectionFactory factory = switch (args[0]) {
            case "amqp" -> new JmsConnectionFactory("amqp://127.0.0.1:" + args[1]);
            case "compressed" -> new ActiveMQConnectionFactory("tcp://127.0.0.1:" + args[1] + "?compressLargeMessage=true");
            default -> new ActiveMQConnectionFactory("tcp://127.0.0.1:" + args[1]);
        };
        try (Connection connection = factory.createConnection(args[2], args[3])) {
            connection.start();
            session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            Queue queue = session.createQueue(args[4]);
            producer = session.createProducer(queue);
            switch (args[0]) {
                case "every-type" -> sendEveryType();
                case "compressed" -> sendCompressible();
                case "amqp" -> sendAmqp();
                default -> describeAll(session.createConsumer(queue));
            }
        }
        System.exit(0);
    }

    static void sendEveryType() throws JMSException {
        TextMessage text = session.createTextMessage("注文 😀");
        text.setBooleanProperty("bool", true);
        text.setByteProperty("byte", (byte) -8);
        text.setShortProperty("short", (short) -16);
        text.setIntProperty("int", -32);
        text.setLongProperty("long", 9007199254740993L);
        text.setFloatProperty("float", 1.5f);
        text.setDoubleProperty("double", -2.25);
        text.setStringProperty("string", "é\"");
        producer.send(text);
        producer.send(bytes(5 << 20));
        MapMessage map = session.createMapMessage();
        map.setChar("char", 'é');
        map.setBytes("bytes", new byte[] {1, -1});
        map.setString("null", null);
        producer.send(map);
        StreamMessage stream = session.createStreamMessage();
        for (String item : new String[] {"short", "medium: 注文 😀 \0", "x".repeat(5000), null}) {
            stream.writeString(item);
        }
        stream.writeLong(-1);
        producer.send(stream);
        producer.send(session.createObjectMessage());
        producer.send(session.createObjectMessage("opaque"));
        producer.send(session.createMessage());
    }

    /** The first shrinks enough to travel as an ordinary message; the second stays large. */
    static void sendCompressible() throws JMSException {
        producer.send(session.createTextMessage("ab".repeat(200_000)));
        producer.send(bytes(1 << 20));
    }

    /** Two in a row have a property that Core cannot hold. */
    static void sendAmqp() throws JMSException {
        for (String body : new String[] {"first", "uuid", "uuid", "last"}) {
            TextMessage message = session.createTextMessage(body);
            if (body.equals("uuid")) {
                ((AmqpJmsMessageFacade) ((JmsMessage) message).getFacade()).setApplicationProperty("id", UUID.randomUUID());
            }
            producer.send(message);
        }
    }

    /** The same bytes as `noise` in the tests. */
    static BytesMessage bytes(int length) throws JMSException {
        byte[] body = new byte[length];
        int state = 1;
        for (int index = 0; index < length; index++) {
            state = state * 1664525 + 1013904223;
            body[index] = (byte) (state >>> 24);
        }
        BytesMessage message = session.createBytesMessage();
        message.writeBytes(body);
        return message;
    }

    /** Prints a line for each message, in ASCII, up to one whose text is "end". */
    static void describeAll(MessageConsumer consumer) throws Exception {
        for (String line = ""; !line.startsWith("text end"); ) {
            Message message = consumer.receive(30_000);
            var properties = new TreeMap<String, String>();
            for (Object name : Collections.list(message.getPropertyNames())) {
                if (!name.toString().startsWith("JMSX") && !name.toString().startsWith("_")) {
                    properties.put(name.toString(), typed(message.getObjectProperty(name.toString())));
                }
            }
            line = body(message) + " " + properties;
            line.chars().forEach(unit -> System.out.print(unit >= 32 && unit < 127 ? (char) unit + "" : "<%x>".formatted(unit)));
            System.out.println();
        }
    }

    static String body(Message message) throws Exception {
        if (message instanceof TextMessage text) {
            return "text " + text.getText();
        } else if (message instanceof BytesMessage bytes) {
            byte[] sent = message.getBody(byte[].class);
            BytesMessage expected = bytes(sent.length);
            expected.reset();
            return "bytes " + sent.length + " intact=" + MessageDigest.isEqual(sent, expected.getBody(byte[].class));
        } else if (message instanceof MapMessage map) {
            return "map " + typed(map.getObject("char")) + " " + HexFormat.of().formatHex(map.getBytes("bytes"));
        }
        StreamMessage stream = (StreamMessage) message;
        return "stream " + stream.readString() + " " + stream.readString() + " " + stream.readString().length()
                + " " + stream.readString() + " " + stream.readLong();
    }

    static String typed(Object value) {
        return value.getClass().getSimpleName() + ":" + value;
    }
}
