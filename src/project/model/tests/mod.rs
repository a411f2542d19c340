mod blend;
mod collada;
mod fbx;
mod importer;
mod studio;
mod support;
