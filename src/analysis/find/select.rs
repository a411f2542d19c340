//! What a query picks out of one file, for a job that goes on to work with it.

use super::assets::is_asset;
use super::query::Query;
use super::search::{Hit, HitSubject, Search};
use crate::base::Result;
use crate::fields::{FieldReader, LooseObject};
use crate::files::AssetType;
use crate::hierarchy::{Component, Node};
use crate::scene::Scene;

/// What a search has missed in a file that has sources that cannot be read.
pub(crate) const UNREAD_SOURCES: &str = "instances of unreadable prefabs were not looked into";

pub(crate) struct Selected<'s> {
    pub(crate) nodes: Vec<Node<'s>>,
    pub(crate) assets: Vec<LooseObject>,
}

impl Scene {
    pub(crate) fn select(&self, query: &Query) -> Result<Selected<'_>> {
        let (nodes, mut assets) = (self.find(query)?, Vec::new());
        if self.has_assets_for(query) {
            let add = |batch: &mut Vec<_>, hit: Hit<'_, '_>| {
                if let HitSubject::Asset(object) = hit.subject {
                    batch.push(object.clone());
                }
            };
            let fault = Search::new(query).in_assets(self, Vec::new, add, |mut batch, _| {
                assets.append(&mut batch);
                Ok(())
            })?;
            fault.map_or(Ok(()), Err)?;
        }
        Ok(Selected { nodes, assets })
    }

    /// Whether the query is put to its objects outside the hierarchy. Under any other extension
    /// than a scene's or a prefab's, a file without a hierarchy is an asset too.
    pub(super) fn has_assets_for(&self, query: &Query) -> bool {
        let meant = AssetType::of(self.path());
        let is_flat = || self.input.size().is_some() && self.walk().next().is_none();
        !meant.has_hierarchy() && query.suits_assets() && (is_asset(meant) || is_flat())
    }
}

impl Query {
    /// Whether a component itself passes the conditions on its class, which tells it from others
    /// of that class on its object.
    pub(crate) fn admits<'s>(
        &self,
        scene: &'s Scene,
        reader: &mut FieldReader<'s>,
        component: Component<'s>,
    ) -> Result<bool> {
        for condition in &self.conditions {
            if condition.component.as_ref().is_some_and(|it| it.matches_component(component)) {
                let field = reader.declared(Some(component), &condition.field);
                let fields = reader.of_component(component, Some(&[&field.keys[0]]))?;
                if condition.test(scene, &fields, &field).passed.is_none() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
