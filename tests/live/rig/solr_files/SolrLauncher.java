import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.solr.client.solrj.embedded.SSLConfig;
import org.apache.solr.cloud.MiniSolrCloudCluster;
import org.apache.solr.cloud.ZkTestServer;
import org.apache.solr.embedded.JettyConfig;
import org.apache.solr.embedded.JettySolrRunner;

/**
 * Runs Solr on loopback until standard input ends. It obeys "stop N" and "start N", one a line.
 *
 * <p>Arguments: "standalone HOME PORT [KEYSTORE PASSWORD]" or "cloud HOME CONFIGSET ZK_PORT PORT...".
 */
public class SolrLauncher {
    public static void main(String[] args) throws Exception {
        // Solr prints stack traces to standard output, and hangs once an unread pipe is full.
        PrintStream answers = System.out;
        System.setOut(System.err);
        try {
            List<JettySolrRunner> nodes = args[0].equals("cloud") ? cloud(args) : standalone(args);
            answers.println("OK");
            var commands = new BufferedReader(new InputStreamReader(System.in));
            for (String line; (line = commands.readLine()) != null; answers.println("OK")) {
                JettySolrRunner node = nodes.get(Integer.parseInt(line.split(" ")[1]));
                if (line.startsWith("stop")) {
                    node.stop();
                } else {
                    node.start();
                }
            }
        } catch (Throwable error) {
            error.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    static List<JettySolrRunner> standalone(String[] args) throws Exception {
        var config = JettyConfig.builder().setPort(Integer.parseInt(args[2]));
        if (args.length > 3) {
            System.setProperty("jetty.testMode", "true"); // Otherwise the runner ignores its SSLConfig.
            config.useOnlyHttp1(true).withSSLConfig(new SSLConfig(true, false, args[3], args[4], args[3], args[4]));
        }
        var node = new JettySolrRunner(args[1], config.build());
        node.start();
        return List.of(node);
    }

    static List<JettySolrRunner> cloud(String[] args) throws Exception {
        Path home = Path.of(args[1]);
        var zooKeeper = new ZkTestServer(home.resolve("zk"), Integer.parseInt(args[3]));
        zooKeeper.run();
        var cluster = new MiniSolrCloudCluster(
                0, home, MiniSolrCloudCluster.DEFAULT_CLOUD_SOLR_XML, JettyConfig.builder().build(), zooKeeper, false);
        cluster.uploadConfigSet(Path.of(args[2]), "_default");
        var nodes = new ArrayList<JettySolrRunner>();
        for (int i = 4; i < args.length; i++) {
            var config = JettyConfig.builder().setPort(Integer.parseInt(args[i])).build();
            nodes.add(cluster.startJettySolrRunner("node" + nodes.size(), "/solr", config));
        }
        return nodes;
    }
}
