<?xml version="1.0" encoding="UTF-8"?>
<!-- The key, type names and field suffixes of Solr's _default configset. -->
<schema name="default-like" version="1.7">
  <uniqueKey>id</uniqueKey>
  <field name="id" type="string" required="true"/>
  <field name="_version_" type="plong" indexed="false" stored="false"/>
  <field name="_root_" type="string" stored="false" docValues="false"/>
  <field name="_nest_path_" type="_nest_path_"/>
  <field name="_text_" type="text_general" stored="false"/>

  <dynamicField name="*_s" type="string"/>
  <dynamicField name="*_ss" type="strings"/>
  <dynamicField name="*_b" type="boolean"/>
  <dynamicField name="*_bs" type="booleans"/>
  <dynamicField name="*_i" type="pint"/>
  <dynamicField name="*_is" type="pints"/>
  <dynamicField name="*_l" type="plong"/>
  <dynamicField name="*_ls" type="plongs"/>
  <dynamicField name="*_f" type="pfloat"/>
  <dynamicField name="*_fs" type="pfloats"/>
  <dynamicField name="*_d" type="pdouble"/>
  <dynamicField name="*_ds" type="pdoubles"/>
  <dynamicField name="*_dt" type="pdate"/>
  <dynamicField name="*_dts" type="pdates"/>
  <dynamicField name="*_t" type="text_general" multiValued="false"/>
  <dynamicField name="*_txt" type="text_general"/>
  <dynamicField name="*_str" type="strings" indexed="false" stored="false" useDocValuesAsStored="false"/>

  <fieldType name="string" class="solr.StrField" sortMissingLast="true"/>
  <fieldType name="strings" class="solr.StrField" sortMissingLast="true" multiValued="true"/>
  <fieldType name="boolean" class="solr.BoolField" sortMissingLast="true"/>
  <fieldType name="booleans" class="solr.BoolField" sortMissingLast="true" multiValued="true"/>
  <fieldType name="pint" class="solr.IntPointField"/>
  <fieldType name="pints" class="solr.IntPointField" multiValued="true"/>
  <fieldType name="plong" class="solr.LongPointField"/>
  <fieldType name="plongs" class="solr.LongPointField" multiValued="true"/>
  <fieldType name="pfloat" class="solr.FloatPointField"/>
  <fieldType name="pfloats" class="solr.FloatPointField" multiValued="true"/>
  <fieldType name="pdouble" class="solr.DoublePointField"/>
  <fieldType name="pdoubles" class="solr.DoublePointField" multiValued="true"/>
  <fieldType name="pdate" class="solr.DatePointField"/>
  <fieldType name="pdates" class="solr.DatePointField" multiValued="true"/>
  <fieldType name="_nest_path_" class="solr.NestPathField"/>
  <fieldType name="text_general" class="solr.TextField" positionIncrementGap="100" multiValued="true">
    <analyzer>
      <tokenizer name="standard"/>
      <filter name="lowercase"/>
    </analyzer>
  </fieldType>
</schema>
