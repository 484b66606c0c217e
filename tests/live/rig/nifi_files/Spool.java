package rig;

import java.io.*;
import java.nio.file.Path;
import java.util.List;
import org.apache.nifi.components.*;
import org.apache.nifi.processor.*;

/** A processor that exchanges FlowFiles with a test through a folder. */
public abstract class Spool extends AbstractProcessor {
    private static final PropertyDescriptor FOLDER =
        new PropertyDescriptor.Builder().name("Folder").required(true).addValidator(Validator.VALID).build();

    abstract void work(Path folder, ProcessSession session) throws IOException;

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FOLDER);
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        try {
            work(Path.of(context.getProperty(FOLDER).getValue()), session);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
