package rig;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import org.apache.nifi.controller.repository.FlowFileRecord;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.processor.*;

/** Writes each FlowFile to a spool file, named so that they sort in order of arrival. See spool.py. */
public class Collect extends Spool {
    @Override
    void work(Path folder, ProcessSession session) throws IOException {
        for (FlowFile flowFile : session.get(200)) {
            String name = "%020d.%d".formatted(System.nanoTime(), flowFile.getId());
            Path draft = folder.resolve("." + name);
            try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                // A penalized FlowFile arrives only once its penalty is over, but it keeps the time.
                out.writeInt(((FlowFileRecord) flowFile).getPenaltyExpirationMillis() > 0 ? 1 : 0);
                out.writeInt(flowFile.getAttributes().size());
                for (var attribute : flowFile.getAttributes().entrySet()) {
                    writeText(out, attribute.getKey());
                    writeText(out, attribute.getValue());
                }
                session.exportTo(flowFile, out);
            }
            Files.move(draft, folder.resolve(name));
            session.remove(flowFile);
        }
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
    }
}
