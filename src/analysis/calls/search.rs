//! The calls of one file: those of its hierarchy in that order, and then those outside it.

use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::call::{Call, CallArgument};
use super::effective::{OwnOverrides, listeners_of};
use super::filter::{ClassVerdicts, MethodFilter};
use super::listener::{Lined, Listener, METHOD, SavedArgument, split_path};
use super::target::{class_of_target, path_of_target};
use super::written::{OverriddenListener, saved_listeners};
use crate::base::parallel::in_order_on_own_threads;
use crate::base::{Error, ErrorKind, Result};
use crate::fields::{Destination, FieldReader, Link, key_of_override};
use crate::files::driver::Emit;
use crate::hierarchy::{Component, Node, SourceObjectKey, Trail, Walk};
use crate::project::{Project, last_name};
use crate::scene::{Loader, Scene};
use crate::unity::{FileId, ObjectId, class, line};

/// Makes the calls of one file.
#[derive(Clone, Copy)]
pub(super) struct FileSearch<'s> {
    pub(super) loader: &'s Loader,
    pub(super) filter: &'s MethodFilter,
    pub(super) project: &'s Project,
    /// `None` for a file that has no listeners, and so was not loaded.
    pub(super) scene: Option<&'s Scene>,
    pub(super) file: &'s str,
}

/// What has the event.
struct EventOwner<'h> {
    path: &'h str,
    id: Option<ObjectId>,
    class: Option<&'h str>,
}

/// What one thread has learnt of one scene.
struct Walker<'s> {
    reader: FieldReader<'s>,
    /// For a component of a source, the top-level keys under which a method is named.
    keys: HashMap<SourceObjectKey, Rc<[String]>>,
    verdicts: ClassVerdicts,
}

/// What the scene's own file says, by the ID of the block.
struct OwnCalls<'s> {
    scripts: HashMap<FileId, &'s [Lined]>,
    instances: HashMap<FileId, OwnOverrides<'s>>,
}

impl<'s> FileSearch<'s> {
    /// The events of a clip.
    pub(super) fn of_clip(self, name: &str, id: Option<FileId>, events: Vec<Lined>) -> Vec<Call> {
        let owner = EventOwner { path: name, id: id.map(Into::into), class: Some("AnimationClip") };
        let wanted = events.into_iter().filter(|(_, event)| self.filter.has_method(&event.method));
        wanted.filter_map(|event| self.call(&owner, event, &mut Default::default())).collect()
    }

    /// Emits the listeners of a scene. A component whose fields cannot be read is passed over, and
    /// the first such fault is returned.
    pub(super) fn in_scene(
        self,
        scene: &'s Scene,
        scripts: &'s [(FileId, Vec<Lined>)],
        instances: Vec<(FileId, Vec<OverriddenListener>)>,
        emit: Emit<'_, Vec<Call>>,
    ) -> Result<Option<Error>> {
        // Of blocks with one ID, the first counts.
        let instances = instances.into_iter().rev();
        let own = OwnCalls {
            scripts: scripts.iter().rev().map(|(id, found)| (*id, &found[..])).collect(),
            instances: instances.map(|(id, it)| (id, OwnOverrides::new(scene, id, it))).collect(),
        };
        let new = || Walker {
            reader: scene.field_reader(),
            keys: HashMap::default(),
            verdicts: ClassVerdicts::default(),
        };
        let work = |walker: &mut Option<Walker<'s>>, piece: Walk<'s>| {
            self.loader.progress.check()?;
            let (walker, mut trail) = (walker.get_or_insert_with(new), Trail::default());
            let (mut calls, mut reached, mut fault) = (Vec::new(), Vec::new(), None);
            for visit in piece {
                trail.enter(visit);
                for (component, found) in self.of_node(walker, &own, visit.node, &mut reached) {
                    let found = match found {
                        Err(error) if error.kind() == ErrorKind::Malformed => {
                            fault = fault.or(Some(error));
                            continue;
                        }
                        found => found?,
                    };
                    let (id, class) = (Some(visit.node.id()), component.map(Component::name));
                    let owner = EventOwner { path: trail.path(), id, class };
                    let call = |lined| self.call(&owner, lined, &mut walker.verdicts);
                    calls.extend(found.into_iter().filter_map(call));
                }
            }
            Ok((calls, reached, fault))
        };
        let (mut done, mut first_fault) = (HashSet::default(), None);
        let pieces = scene.walks().into_iter().flat_map(Walk::pieces);
        in_order_on_own_threads(pieces, 4, work, |(calls, reached, fault)| {
            first_fault = first_fault.take().or(fault);
            done.extend(reached);
            emit_all(calls, emit)
        })?;

        let mut walker = new();
        for (id, found) in scripts.iter().filter(|(id, _)| done.insert(*id)) {
            let Some(block) = scene.block_of(*id) else { continue };
            let object = scene.loose_object(block)?;
            let (id, class) = (Some(object.id.into()), Some(&*object.class.name));
            let owner = EventOwner { path: &object.path, id, class };
            let rename = |event: &str| walker.reader.declared_in(&object, event).path;
            let found = self.renamed(found, rename).into_iter();
            let calls = found.filter_map(|lined| self.call(&owner, lined, &mut walker.verdicts));
            emit_all(calls.collect(), emit)?;
        }
        scene.input.check_unchanged().map(|()| first_fault)
    }

    /// The wanted listeners of each component that has some. `reached` gets the scripts' blocks.
    fn of_node(
        self,
        walker: &mut Walker<'s>,
        own: &OwnCalls<'s>,
        node: Node<'s>,
        reached: &mut Vec<FileId>,
    ) -> Vec<(Option<Component<'s>>, Result<Vec<Lined>>)> {
        let mut all = Vec::new();
        let mut add = |component, found: Result<Vec<Lined>>| {
            all.extend((!found.as_ref().is_ok_and(Vec::is_empty)).then_some((component, found)))
        };
        let overrides = || own.instances.get(&node.id().file_id);
        for component in node.components().filter(|it| it.class_id() == class::MONO_BEHAVIOUR) {
            let id = component.id();
            if let Some(key) = component.source_key() {
                let set = overrides().and_then(|it| it.known.get(&id));
                let found = self.inherited(walker, component, key, set.map_or(&[], |it| &it.1));
                add(Some(component), found);
            } else if let Some(found) = own.scripts.get(&id.file_id) {
                reached.push(id.file_id);
                let rename = |event: &str| walker.reader.declared(Some(component), event).path;
                add(Some(component), Ok(self.renamed(found, rename)));
            }
        }
        if let Some(overrides) = (!node.is_inner()).then(overrides).flatten() {
            let named = overrides.blind.iter().filter(|it| self.is_wanted(&it.listener));
            let lined = named.filter_map(|it| Some((it.method_line?, it.listener.clone())));
            add(None, Ok(lined.collect()));
        }
        all
    }

    /// The listeners of a component that a source holds.
    fn inherited(
        self,
        Walker { reader, keys, .. }: &mut Walker<'s>,
        component: Component<'s>,
        key: SourceObjectKey,
        own: &[OverriddenListener],
    ) -> Result<Vec<Lined>> {
        let keys = match keys.get(&key) {
            Some(known) => known.clone(),
            None => keys.entry(key).or_insert(keys_in_sources(reader, component)?).clone(),
        };
        let found = listeners_of(reader, component, &keys, own)?.into_iter();
        let found = found.filter(|it| self.is_wanted(&it.listener));
        Ok(found
            .map(|it| (it.method_line.unwrap_or(component.node().line()), it.listener))
            .collect())
    }

    fn is_wanted(self, listener: &Listener) -> bool {
        !listener.method.is_empty() && self.filter.has_method(&listener.method)
    }

    /// The wanted ones, each with the present name of its event.
    fn renamed(self, found: &[Lined], mut rename: impl FnMut(&str) -> String) -> Vec<Lined> {
        let wanted = found.iter().filter(|(_, listener)| self.is_wanted(listener));
        let renamed = |it: &Listener| Listener { event: rename(&it.event).into(), ..it.clone() };
        wanted.clone().map(|it| it.0).zip(wanted.map(|it| &it.1).map(renamed)).collect()
    }

    /// `None` if its target is not of the class that is asked for.
    fn call(
        self,
        owner: &EventOwner<'_>,
        lined: Lined,
        verdicts: &mut ClassVerdicts,
    ) -> Option<Call> {
        let (line, Listener { event, method, target, declared_in, argument, is_on, .. }) = lined;
        let class = self.scene.and_then(|scene| class_of_target(self.loader, scene, target));
        let declared = declared_in.as_deref();
        self.filter.has_class(self.project, class.as_ref(), declared, verdicts).then_some(())?;
        let target = self.scene.and_then(|scene| path_of_target(scene, target));
        let declared = declared.filter(|_| target.is_some()).map(|name| last_name(name).into());
        Some(Call {
            file: self.file.into(),
            line: line::or_zero(line),
            path: owner.path.into(),
            id: owner.id,
            component: owner.class.map(String::from),
            event: String::from(&*event),
            target,
            target_component: class.map(|class| class.name.name).or(declared),
            method,
            argument: argument.map(|argument| match argument {
                SavedArgument::Plain(plain) => plain,
                SavedArgument::Object(link) => CallArgument::Object(self.follow(link).to_string()),
            }),
            enabled: is_on,
        })
    }

    fn follow(self, link: Link) -> Destination<'s> {
        match (self.scene, link) {
            (Some(scene), _) => scene.follow(link),
            (_, Link::Null) => Destination::Null,
            (_, Link::Object(id)) => Destination::Elsewhere(id),
            (_, Link::Asset(guid, id)) => {
                Destination::Asset(guid, id, self.project.asset(guid).map(|asset| asset.path))
            }
        }
    }
}

pub(super) fn emit_all(calls: Vec<Call>, emit: Emit<'_, Vec<Call>>) -> Result<()> {
    let count = calls.len();
    if count == 0 { Ok(()) } else { emit(calls, count) }
}

/// The top-level keys under which any file but the scene's names a method for the component.
fn keys_in_sources<'s>(
    reader: &mut FieldReader<'s>,
    component: Component<'s>,
) -> Result<Rc<[String]>> {
    let mut keys = BTreeSet::new();
    let names_method = |path: &str| split_path(path).is_some_and(|it| METHOD.contains(&it.2));
    let saved = reader.in_sources(
        component,
        |block| saved_listeners(block, 0),
        |path| keys.extend(names_method(path).then(|| key_of_override(path).to_owned())),
    )?;
    keys.extend(saved.iter().flatten().map(|(_, listener)| listener.key().to_owned()));
    Ok(keys.into_iter().collect())
}
