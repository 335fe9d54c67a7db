//! What the builder writes, the reader gives back.

use ilkit_metadata::tables::*;
use ilkit_metadata::*;

fn builder() -> ImageBuilder {
    let mut builder = ImageBuilder::default();
    builder.metadata.add(Module::default());
    builder
}

fn add_type(builder: &mut ImageBuilder, name: &str) -> TypeDefId {
    let metadata = &mut builder.metadata;
    let (field_list, method_list) = (metadata.next_id(), metadata.next_id());
    let name = metadata.string(name);
    metadata.add(TypeDef { name, field_list, method_list, ..TypeDef::default() })
}

#[test]
fn bodies_data_and_resources_are_where_their_rows_say() -> Result<()> {
    for is_64_bit in [false, true] {
        let mut builder = builder();
        let ty = add_type(&mut builder, "Program");
        let body = MethodBody { max_stack: 2, code: &[0x00, 0x2A], ..MethodBody::default() };
        let method = builder.metadata.add(MethodDef::default());
        let address = builder.bodies.add(&body);
        builder.bodies.assign(method, address);
        builder.entry_point = Some(method.into());
        let data = builder.add_data(DataSection::Writable, b"data", 8);
        builder.set_data(FieldId(1), data);
        let offset = builder.add_resource(b"resource");

        let options = ImageOptions { is_64_bit, ..ImageOptions::default() };
        let bytes = builder.write(&options)?;
        let image = Image::parse(&bytes)?;
        assert_eq!(image.options(), &options);
        assert_eq!(image.entry_point(), Some(method));
        assert_eq!(image.method_owner(method)?, ty);
        assert_eq!(image.body(&image.row(method)?)?, Some(body));
        let mapped = image.find_row::<FieldRva>(FieldId(1))?.unwrap();
        assert_eq!(&image.at_rva(mapped.rva)?.array()?, b"data");
        let (flags, name) = Default::default();
        let resource = ManifestResource { offset, flags, name, implementation: None };
        assert_eq!(image.resource(&resource)?, Some(&b"resource"[..]));
    }
    Ok(())
}

#[test]
fn indices_widen_with_their_tables_and_heaps() -> Result<()> {
    let mut builder = builder();
    let names: Vec<String> = (0..70_000).map(|number| format!("Type{number}")).collect();
    for name in &names {
        let ty = add_type(&mut builder, name);
        builder.metadata.update(ty, |row| row.extends = Some(ty.into()));
    }
    let bytes = builder.write(&ImageOptions::default())?;
    let image = Image::parse(&bytes)?;
    for (id, name) in image.ids::<TypeDefId>().zip(&names) {
        let row = image.row(id)?;
        assert_eq!((image.string(row.name)?, row.extends), (name.as_str(), Some(id.into())));
    }
    Ok(())
}

#[test]
fn rows_that_point_into_a_sorted_table_follow_their_targets() -> Result<()> {
    let mut builder = builder();
    let metadata = &mut builder.metadata;
    for owner in [TypeDefId(2), TypeDefId(1)] {
        let (flags, name) = Default::default();
        let parameter = metadata.add(GenericParam { number: 0, flags, owner: owner.into(), name });
        metadata.add(GenericParamConstraint { owner: parameter, constraint: owner.into() });
        let constructor = MethodDefId(owner.0).into();
        let value = BlobId::default();
        metadata.add(CustomAttribute { parent: parameter.into(), constructor, value });
    }
    let bytes = builder.write(&ImageOptions::default())?;
    let image = Image::parse(&bytes)?;
    for owner in [TypeDefId(1), TypeDefId(2)] {
        let parameter = image.find::<GenericParam>(owner).next().unwrap();
        let constraint = image.find_row::<GenericParamConstraint>(parameter)?.unwrap();
        let attribute = image.find_row::<CustomAttribute>(parameter)?.unwrap();
        assert_eq!(constraint.constraint, owner.into());
        assert_eq!(attribute.constructor, MethodDefId(owner.0).into());
    }
    Ok(())
}

#[test]
fn a_truncated_file_is_an_error_until_all_of_the_code_section_is_there() -> Result<()> {
    let bytes = builder().write(&ImageOptions::default())?;
    let text = Image::parse(&bytes)?.sections()[0];
    let needed = (text.file_offset + text.file_size) as usize;
    for length in 0..bytes.len() {
        assert_eq!(Image::parse(&bytes[..length]).is_ok(), length >= needed);
    }
    Ok(())
}
