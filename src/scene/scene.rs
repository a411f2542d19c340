//! A loaded file.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashSet;

use crate::files::{Input, NAMELESS};
use crate::hierarchy::{
    Children, ComponentClass, Found, Node, Prefab, Template, Tree, Visit, Walk,
};
use crate::project::Project;
use crate::unity::{Cause, Diagnostic, Grouper, ObjectId, Problem, Severity};

/// The hierarchy of a scene or prefab. It owns all that it needs, and threads can share it.
///
/// ```
/// let scene = sceneskim::Scene::open("testdata/sample/Assets/Scenes/Main.unity")?;
/// for visit in scene.walk() {
///     let components: Vec<_> = visit.node.components().map(|found| found.name()).collect();
///     println!("{:1$}{2} {components:?}", "", 2 * visit.depth, visit.node.name());
/// }
/// let sign = scene.at_path("Street/Lamp/Sign").unwrap();
/// assert_eq!(sign.deep_sibling_index(), Some(vec![1, 1]));
/// # Ok::<(), sceneskim::Error>(())
/// ```
pub struct Scene {
    pub(super) tree: Tree,
    pub(crate) input: Input,
    pub(crate) project: Arc<Project>,
    diagnostics: Vec<Diagnostic>,
}

impl Scene {
    pub(super) fn new(tree: Tree, input: Input, project: Arc<Project>) -> Self {
        let mut scene = Self { tree, input, project, diagnostics: Vec::new() };
        scene.group_problems();
        scene
    }

    fn group_problems(&mut self) {
        let mut grouper = Grouper::default();
        self.tree.problems.iter().for_each(|problem| grouper.add(problem, None));
        for (source, problems) in self.sources() {
            problems.iter().for_each(|problem| grouper.add(problem, source.path()));
        }
        self.diagnostics = grouper.finish();
    }

    /// Adds what a later job has found in the text of blocks, unless loading had faulted it.
    pub(crate) fn add_problems(&mut self, found: impl Iterator<Item = Problem>) {
        let (len, problems) = (self.tree.problems.len(), &mut self.tree.problems);
        let in_text = problems.iter().filter(|known| matches!(known.cause, Cause::Text(_)));
        let faulted: HashSet<_> = in_text.map(|known| known.block).collect();
        problems.extend(found.filter(|problem| !faulted.contains(&problem.block)));
        if problems.len() > len {
            problems.sort_by_key(|problem| problem.line);
            self.group_problems();
        }
    }

    /// The path that the file was opened by.
    pub fn path(&self) -> &Path {
        self.input.path()
    }

    /// The top-level nodes, in Unity's order.
    pub fn roots(&self) -> Children<'_> {
        self.tree.roots()
    }

    /// The tops of the subtrees that no root reaches, in file order.
    pub fn orphans(&self) -> Children<'_> {
        self.tree.orphans()
    }

    /// Every node, parents first: the roots' subtrees, and then the orphans'.
    pub fn walk(&self) -> impl Iterator<Item = Visit<'_>> {
        self.walks().into_iter().flatten()
    }

    /// The node with this ID. The ID of a component gives its node, and in a collapsed scene the
    /// ID of anything inside an instance gives the instance.
    ///
    /// ```
    /// let loader = sceneskim::Loader::new().expand(true);
    /// let scene = loader.open("testdata/sample/Assets/Scenes/Main.unity")?;
    /// let bulb = scene.at_path("Street/Lamp/Arm/Bulb").unwrap();
    /// let light = bulb.components().find(|component| component.name() == "Light").unwrap();
    /// assert_eq!(scene.node(light.id()).unwrap().path(), bulb.path());
    /// # Ok::<(), sceneskim::Error>(())
    /// ```
    pub fn node(&self, id: impl Into<ObjectId>) -> Option<Node<'_>> {
        self.tree.find(id.into()).map(|found| found.node)
    }

    /// The node at a path, as [`Node::path`] writes it.
    pub fn at_path(&self, path: &str) -> Option<Node<'_>> {
        self.tree.at_path(path)
    }

    /// What was wrong with this file, by line, and then with its sources.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether any diagnostic is an error, so that the hierarchy is only what could be read.
    pub fn is_damaged(&self) -> bool {
        self.diagnostics.iter().any(|found| found.severity == Severity::Error)
    }

    /// The way from the project to the file, with `/`.
    pub(crate) fn relative_path(&self) -> String {
        match self.path().to_str() {
            Some(NAMELESS) => NAMELESS.into(),
            _ => self.project.relative(self.path()),
        }
    }

    /// Each kind of component, by its number in the file's own records.
    pub(crate) fn classes(&self) -> impl Iterator<Item = &ComponentClass> {
        self.tree.classes.iter().map(|class| &**class)
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.tree.blocks.is_binary()
    }

    /// Whether it is a level of a player build.
    pub(crate) fn is_built(&self) -> bool {
        self.tree.blocks.is_built()
    }

    pub(crate) fn is_expanded(&self) -> bool {
        self.tree.options.expand
    }

    /// Whether it has layers, tags and transforms.
    pub(crate) fn has_details(&self) -> bool {
        self.tree.options.details
    }

    /// What was wrong with this file itself, by line.
    pub(crate) fn problems(&self) -> &[Problem] {
        &self.tree.problems
    }

    /// What a file that holds an instance of this prefab sees of it. `None` if it has no root.
    pub(crate) fn as_source(&self) -> Option<Template> {
        Template::of_prefab(&self.tree, "")
    }

    /// The node or the component with this ID. A stripped block leads to what it stands for.
    pub(crate) fn find_id(&self, id: ObjectId) -> Option<Found<'_>> {
        self.tree.find(id)
    }

    /// The node that has this [`Node::key`].
    #[cfg(feature = "python")]
    pub(crate) fn node_of_key(&self, key: crate::hierarchy::NodeKey) -> Node<'_> {
        self.tree.node_of_key(key)
    }

    /// The walks of the roots and of the orphans.
    pub(crate) fn walks(&self) -> [Walk<'_>; 2] {
        [self.roots(), self.orphans()].map(Walk::new)
    }

    /// Each source that the file draws on, directly or not, with the problems of its own file: the
    /// nearest first, and then by guid.
    pub(crate) fn sources(&self) -> Vec<(&Prefab, &[Problem])> {
        let (mut found, mut seen) = (Vec::new(), HashSet::default());
        let mut trees = VecDeque::from([&self.tree]);
        while let Some(tree) = trees.pop_front() {
            for (source, own) in tree.sources.iter().zip(&tree.source_trees) {
                if seen.insert((source.guid(), own.is_some())) {
                    found.push((&**source, own.as_ref().map_or(&[][..], |own| &own.problems)));
                    trees.extend(own.as_deref());
                }
            }
        }
        found
    }

    /// [`Self::at_path`], or an error that says how far the path leads.
    #[cfg(feature = "cli")]
    pub(crate) fn require_path(&self, path: &str) -> crate::base::Result<Node<'_>> {
        self.tree.follow_path(path).map_err(|(reached, name)| {
            use crate::base::{Error, ErrorKind};

            let siblings = reached.map_or(self.roots(), Node::children);
            let mut names: Vec<_> =
                siblings.clone().take(8).map(|node| format!("`{}`", node.name())).collect();
            names.extend(
                (siblings.len() > names.len())
                    .then(|| format!("{} more", siblings.len() - names.len())),
            );
            let place = reached.map_or("the scene".into(), |node| format!("`{}`", node.path()));
            let collapsed =
                reached.is_some_and(|node| node.prefab().is_some()) && !self.tree.options.expand;
            let remedy = match names.len() {
                _ if collapsed => "pass --expand to reach the objects of an instance".into(),
                0 => "it has no children".into(),
                _ => format!("it has {}", names.join(", ")),
            };
            let error = Error::new(ErrorKind::NotFound, format!("{place} has no object `{name}`"));
            error.with_remedy(remedy).in_file(self.path())
        })
    }
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene").field("path", &self.path()).finish_non_exhaustive()
    }
}
